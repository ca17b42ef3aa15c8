/**
 * Config Connector's controllers per kind and release. The facts come from `pkg/controller/resourceconfig/static_config.go`
 * in GoogleCloudPlatform/k8s-config-connector (Apache-2.0), read at every tag from v1.135.0 to v1.155.1.
 *
 * Each line has a kind with its short group, then each minor release in which its controllers changed. The default
 * controller is first, and `-` means none.
 *
 * For a new release, add what changed in that file since the previous tag, and raise `NEWEST`. Check the kinds in
 * labels.ts, and check the fields in routing.ts against `pkg/controller/parent/controller.go`. Never change `FALLBACK`
 * in releases.ts.
 */
export const OLDEST = 'v1.135.0';
export const NEWEST = 'v1.155.1';

export const TABLE = `
AccessContextManagerAccessLevel.accesscontextmanager 135:tf
AccessContextManagerAccessLevelCondition.accesscontextmanager 135:tf
AccessContextManagerAccessPolicy.accesscontextmanager 135:tf
AccessContextManagerGCPUserAccessBinding.accesscontextmanager 135:tf
AccessContextManagerServicePerimeter.accesscontextmanager 135:tf
AccessContextManagerServicePerimeterResource.accesscontextmanager 135:tf
VertexAIFeatureOnlineStore.aiplatform 154:direct
VertexAIPipelineJob.aiplatform 154:direct
VertexAITrainingPipeline.aiplatform 155:direct
AIStreamsCluster.aistreams 153:direct 155:-
AlloyDBBackup.alloydb 135:tf
AlloyDBCluster.alloydb 135:tf,direct
AlloyDBInstance.alloydb 135:direct
AlloyDBUser.alloydb 135:tf
APIGatewayAPI.apigateway 135:direct
APIGatewayAPIConfig.apigateway 135:tf
APIGatewayGateway.apigateway 135:tf
ApigeeAddonsConfig.apigee 135:tf
ApigeeEndpointAttachment.apigee 135:direct
ApigeeEnvgroup.apigee 135:direct
ApigeeEnvgroupAttachment.apigee 135:direct
ApigeeEnvironment.apigee 135:dcl
ApigeeInstance.apigee 135:direct
ApigeeInstanceAttachment.apigee 135:direct
ApigeeNATAddress.apigee 135:tf
ApigeeOrganization.apigee 135:dcl
ApigeeSyncAuthorization.apigee 135:tf
ApigeeRegistryInstance.apigeeregistry 154:direct
APIHubAPI.apihub 154:direct
APIHubDeployment.apihub 152:direct
APIHubPlugin.apihub 154:direct
APIHubRuntimeProjectAttachment.apihub 154:direct
APIKeysKey.apikeys 135:tf,direct
AppEngineDomainMapping.appengine 135:tf
AppEngineFirewallRule.appengine 135:tf
AppEngineFlexibleAppVersion.appengine 135:tf
AppEngineServiceSplitTraffic.appengine 135:tf
AppEngineStandardAppVersion.appengine 135:tf
AppHubApplication.apphub 135:direct
AppHubServiceProjectAttachment.apphub 152:direct
ArtifactRegistryRepository.artifactregistry 135:tf 153:tf,direct
ArtifactRegistryVPCSCConfig.artifactregistry 154:direct
AssetFeed.asset 135:direct
AssetSavedQuery.asset 135:direct
AutoMLDataset.automl 153:direct
BackupDRBackupPlan.backupdr 135:direct
BackupDRBackupPlanAssociation.backupdr 135:direct
BackupDRBackupVault.backupdr 135:direct
BackupDRManagementServer.backupdr 135:direct
BatchJob.batch 135:direct
CloudBatchResourceAllowance.batch 153:direct
BeyondCorpAppConnection.beyondcorp 135:tf
BeyondCorpAppConnector.beyondcorp 135:tf
BeyondCorpAppGateway.beyondcorp 135:tf
BeyondCorpClientConnectorService.beyondcorp 152:direct
BeyondCorpClientGateway.beyondcorp 153:direct
BigQueryDataset.bigquery 135:tf,direct
BigQueryDatasetAccess.bigquery 135:tf
BigQueryJob.bigquery 135:tf
BigQueryRoutine.bigquery 135:tf
BigQueryTable.bigquery 135:tf,direct
BigQueryAnalyticsHubDataExchange.bigqueryanalyticshub 135:direct
BigQueryAnalyticsHubListing.bigqueryanalyticshub 135:direct
BigLakeCatalog.bigquerybiglake 154:direct
BigLakeDatabase.bigquerybiglake 153:direct
BigLakeTable.bigquerybiglake 135:direct
BigQueryConnectionConnection.bigqueryconnection 135:direct
BigQueryDataPolicyDataPolicy.bigquerydatapolicy 135:tf
BigQueryDataTransferConfig.bigquerydatatransfer 135:direct
BigQueryReservationAssignment.bigqueryreservation 135:direct
BigQueryReservationCapacityCommitment.bigqueryreservation 135:tf 154:tf,direct
BigQueryReservationReservation.bigqueryreservation 135:direct
BigtableAppProfile.bigtable 135:tf,direct
BigtableAuthorizedView.bigtable 153:direct
BigtableBackup.bigtable 153:direct
BigtableGCPolicy.bigtable 135:tf 154:tf,direct
BigtableInstance.bigtable 135:tf
BigtableLogicalView.bigtable 135:direct
BigtableMaterializedView.bigtable 140:direct
BigtableTable.bigtable 135:tf
BillingAccount.billing 153:direct
BillingBudgetsBudget.billingbudgets 135:dcl 154:dcl,direct
BinaryAuthorizationAttestor.binaryauthorization 135:dcl
BinaryAuthorizationPlatformPolicy.binaryauthorization 152:direct
BinaryAuthorizationPolicy.binaryauthorization 135:dcl
CertificateManagerCertificate.certificatemanager 135:tf 153:tf,direct
CertificateManagerCertificateIssuanceConfig.certificatemanager 153:direct
CertificateManagerCertificateMap.certificatemanager 135:tf 154:tf,direct
CertificateManagerCertificateMapEntry.certificatemanager 135:tf 154:tf,direct
CertificateManagerDNSAuthorization.certificatemanager 135:direct
CloudAssetFolderFeed.cloudasset 135:tf
CloudAssetOrganizationFeed.cloudasset 135:tf
CloudAssetProjectFeed.cloudasset 135:tf
CloudBuildTrigger.cloudbuild 135:tf
CloudBuildWorkerPool.cloudbuild 135:direct
CloudDeployAutomation.clouddeploy 154:direct
CloudDeployDeliveryPipeline.clouddeploy 135:direct
CloudDeployDeployPolicy.clouddeploy 153:direct
CloudDeployTarget.clouddeploy 150:direct
CloudFunctionsFunction.cloudfunctions 135:dcl
CloudFunctions2Function.cloudfunctions2 135:tf
CloudIdentityGroup.cloudidentity 135:direct,tf 138:direct
CloudIdentityMembership.cloudidentity 135:direct,dcl 138:direct
CloudIDSEndpoint.cloudids 135:tf
CloudIOTDevice.cloudiot 135:tf
CloudIOTDeviceRegistry.cloudiot 135:tf
APIQuotaAdjusterSettings.cloudquota 135:direct
APIQuotaPreference.cloudquota 135:direct
CloudSchedulerJob.cloudscheduler 135:dcl
CloudSecurityComplianceCloudControl.cloudsecuritycompliance 154:direct
CloudSecurityComplianceFramework.cloudsecuritycompliance 154:direct
CloudTalentSolutionCompany.cloudtalentsolution 155:direct
TasksQueue.cloudtasks 135:direct
ColabRuntime.colab 135:direct
ColabRuntimeTemplate.colab 135:direct
ComposerEnvironment.composer 135:direct
ComputeAddress.compute 135:tf 154:tf,direct
ComputeAutoscaler.compute 135:tf 154:tf,direct
ComputeBackendBucket.compute 135:tf
ComputeBackendBucketSignedURLKey.compute 135:tf
ComputeBackendService.compute 135:tf
ComputeBackendServiceSignedURLKey.compute 135:tf 154:tf,direct
ComputeDisk.compute 135:tf 154:tf,direct
ComputeDiskResourcePolicyAttachment.compute 135:tf 154:tf,direct
ComputeExternalVPNGateway.compute 135:tf 154:tf,direct
ComputeFirewall.compute 135:tf 154:tf,direct
ComputeFirewallPolicy.compute 135:dcl 154:dcl,direct
ComputeFirewallPolicyAssociation.compute 135:dcl
ComputeFirewallPolicyRule.compute 135:direct
ComputeForwardingRule.compute 135:tf,direct
ComputeFutureReservation.compute 151:direct
ComputeGlobalNetworkEndpoint.compute 135:tf
ComputeGlobalNetworkEndpointGroup.compute 135:tf
ComputeHTTPHealthCheck.compute 135:tf 154:tf,direct
ComputeHTTPSHealthCheck.compute 135:tf 154:tf,direct
ComputeHealthCheck.compute 135:tf
ComputeImage.compute 135:tf 154:tf,direct
ComputeInstance.compute 135:tf 154:tf,direct
ComputeInstanceGroup.compute 135:tf 154:tf,direct
ComputeInstanceGroupManager.compute 135:dcl 154:dcl,direct
ComputeInstanceGroupNamedPort.compute 135:tf
ComputeInstanceTemplate.compute 135:tf
ComputeInterconnectAttachment.compute 135:tf
ComputeMachineImage.compute 135:tf
ComputeManagedSSLCertificate.compute 135:tf
ComputeNetwork.compute 135:tf 154:tf,direct
ComputeNetworkAttachment.compute 135:direct
ComputeNetworkEdgeSecurityService.compute 135:direct
ComputeNetworkEndpoint.compute 135:tf
ComputeNetworkEndpointGroup.compute 135:tf
ComputeNetworkFirewallPolicy.compute 135:tf
ComputeNetworkFirewallPolicyAssociation.compute 135:tf
ComputeNetworkFirewallPolicyRule.compute 135:tf
ComputeNetworkPeering.compute 135:tf
ComputeNetworkPeeringRoutesConfig.compute 135:tf
ComputeNodeGroup.compute 135:tf
ComputeNodeTemplate.compute 135:tf 154:tf,direct
ComputeOrganizationSecurityPolicy.compute 135:tf
ComputeOrganizationSecurityPolicyAssociation.compute 135:tf
ComputeOrganizationSecurityPolicyRule.compute 135:tf
ComputePacketMirroring.compute 135:dcl
ComputePerInstanceConfig.compute 135:tf
ComputeProjectMetadata.compute 135:tf
ComputeRegionAutoscaler.compute 135:tf
ComputeRegionDiskResourcePolicyAttachment.compute 135:tf
ComputeRegionNetworkEndpointGroup.compute 135:tf
ComputeRegionPerInstanceConfig.compute 135:tf
ComputeRegionSSLPolicy.compute 135:tf
ComputeReservation.compute 135:tf 152:tf,direct
ComputeResourcePolicy.compute 135:tf
ComputeRoute.compute 135:tf 154:tf,direct
ComputeRouter.compute 135:tf 154:tf,direct
ComputeRouterInterface.compute 135:tf 154:tf,direct
ComputeRouterNAT.compute 135:tf 154:tf,direct
ComputeRouterPeer.compute 135:tf
ComputeSSLCertificate.compute 135:tf
ComputeSSLPolicy.compute 135:tf 154:tf,direct
ComputeSecurityPolicy.compute 135:tf 154:tf,direct
ComputeServiceAttachment.compute 135:dcl
ComputeSharedVPCHostProject.compute 135:tf
ComputeSharedVPCServiceProject.compute 135:tf
ComputeSnapshot.compute 135:tf
ComputeSubnetwork.compute 135:tf
ComputeTargetGRPCProxy.compute 135:tf
ComputeTargetHTTPProxy.compute 135:tf
ComputeTargetHTTPSProxy.compute 135:tf 154:tf,direct
ComputeTargetInstance.compute 135:tf
ComputeTargetPool.compute 135:tf
ComputeTargetSSLProxy.compute 135:tf
ComputeTargetTCPProxy.compute 135:tf,direct
ComputeTargetVPNGateway.compute 135:tf
ComputeURLMap.compute 135:tf 154:tf,direct
ComputeVPNGateway.compute 135:tf
ComputeVPNTunnel.compute 135:tf
ConfigControllerInstance.configcontroller 135:dcl
ConfigDeliveryFleetPackage.configdelivery 154:direct
ConfigDeploymentGroup.configdeployment 155:direct
CCInsightsPhraseMatcher.contactcenterinsights 154:direct
CCInsightsView.contactcenterinsights 154:direct
ContainerCluster.container 135:tf
ContainerNodePool.container 135:tf
ContainerAnalysisNote.containeranalysis 135:dcl
ContainerAnalysisOccurrence.containeranalysis 135:tf
ContainerAttachedCluster.containerattached 135:tf
DataCatalogEntry.datacatalog 135:direct
DataCatalogEntryGroup.datacatalog 135:direct
DataCatalogPolicyTag.datacatalog 135:tf
DataCatalogTag.datacatalog 135:direct
DataCatalogTagTemplate.datacatalog 135:direct
DataCatalogTaxonomy.datacatalog 135:tf
DataflowFlexTemplateJob.dataflow 135:tf,direct
DataflowJob.dataflow 135:tf 154:tf,direct
DataformRepository.dataform 135:direct
DataformTeamFolder.dataform 155:direct
DataFusionInstance.datafusion 135:dcl
DataLabelingInstruction.datalabeling 154:direct
DatabaseMigrationConversionWorkspace.datamigration 154:direct
DatabaseMigrationMigrationJob.datamigration 155:direct
DataplexEntryGroup.dataplex 135:direct
DataplexEntryType.dataplex 135:direct
DataplexLake.dataplex 135:direct
DataplexMetadataJob.dataplex 154:direct
DataplexTask.dataplex 135:direct
DataplexZone.dataplex 135:direct
DataprocAutoscalingPolicy.dataproc 135:dcl 154:dcl,direct
DataprocBatch.dataproc 135:direct
DataprocCluster.dataproc 135:dcl 154:dcl,direct
DataprocJob.dataproc 135:direct
DataprocSession.dataproc 154:direct
DataprocSessionTemplate.dataproc 154:direct
DataprocWorkflowTemplate.dataproc 135:dcl
DatastoreIndex.datastore 135:tf
DatastreamConnectionProfile.datastream 135:direct
DatastreamPrivateConnection.datastream 135:direct
DatastreamRoute.datastream 135:direct
DatastreamStream.datastream 135:tf
DeploymentManagerDeployment.deploymentmanager 135:tf
DevConnectInsightsConfig.developerconnect 155:direct
DeviceStreamingSession.devicestreaming 154:direct
DialogflowAgent.dialogflow 135:tf
DialogflowEntityType.dialogflow 135:tf
DialogflowFulfillment.dialogflow 135:tf
DialogflowIntent.dialogflow 135:tf
DialogflowSipTrunk.dialogflow 154:direct
DialogflowCXAgent.dialogflowcx 135:tf
DialogflowCXEntityType.dialogflowcx 135:tf
DialogflowCXFlow.dialogflowcx 135:tf
DialogflowCXIntent.dialogflowcx 135:tf
DialogflowCXPage.dialogflowcx 135:tf
DialogflowCXWebhook.dialogflowcx 135:tf
DiscoveryEngineConversation.discoveryengine 155:direct
DiscoveryEngineDataStore.discoveryengine 135:direct
DiscoveryEngineEngine.discoveryengine 155:direct
DiscoveryEngineLicenseConfig.discoveryengine 155:direct
DiscoveryEngineSession.discoveryengine 155:direct
DiscoveryEngineUserStore.discoveryengine 155:direct
DLPConnection.dlp 154:direct
DLPDeidentifyTemplate.dlp 135:dcl
DLPDiscoveryConfig.dlp 154:direct
DLPInspectTemplate.dlp 135:dcl
DLPJobTrigger.dlp 135:dcl
DLPStoredInfoType.dlp 135:dcl
DNSManagedZone.dns 135:tf 153:tf,direct
DNSPolicy.dns 135:tf 153:tf,direct
DNSRecordSet.dns 135:tf
DNSResponsePolicy.dns 135:tf 154:tf,direct
DNSResponsePolicyRule.dns 135:tf
DocumentAIProcessor.documentai 135:direct
DocumentAIProcessorDefaultVersion.documentai 135:tf
DocumentAIProcessorVersion.documentai 135:direct
EdgeContainerCluster.edgecontainer 135:tf
EdgeContainerNodePool.edgecontainer 135:tf
EdgeContainerVpnConnection.edgecontainer 135:tf
EdgeNetworkNetwork.edgenetwork 135:tf
EdgeNetworkSubnet.edgenetwork 135:tf
EssentialContactsContact.essentialcontacts 135:direct
EventarcChannel.eventarc 135:direct
EventarcChannelConnection.eventarc 154:direct
EventarcEnrollment.eventarc 152:direct
EventarcGoogleAPISource.eventarc 154:direct
EventarcGoogleChannelConfig.eventarc 135:direct
EventarcTrigger.eventarc 135:dcl
FilestoreBackup.filestore 135:dcl
FilestoreInstance.filestore 135:dcl
FilestoreSnapshot.filestore 135:tf
FirebaseAndroidApp.firebase 135:tf
FirebaseProject.firebase 135:tf
FirebaseWebApp.firebase 135:tf
FirebaseDatabaseInstance.firebasedatabase 135:tf
FirebaseHostingChannel.firebasehosting 135:tf
FirebaseHostingSite.firebasehosting 135:tf
FirebaseStorageBucket.firebasestorage 135:tf
FirestoreBackupSchedule.firestore 153:direct
FirestoreDatabase.firestore 135:direct
FirestoreDocument.firestore 139:direct
FirestoreField.firestore 139:direct
FirestoreIndex.firestore 135:tf 152:tf,direct
GeminiDataAnalyticsConversation.geminidataanalytics 154:direct
GKEBackupBackup.gkebackup 135:direct
GKEBackupBackupChannel.gkebackup 155:direct
GKEBackupBackupPlan.gkebackup 135:direct
GKEBackupRestore.gkebackup 135:direct
GKEBackupRestorePlan.gkebackup 135:direct
GKEHubFeature.gkehub 135:dcl
GKEHubFeatureMembership.gkehub 135:direct
GKEHubMembership.gkehub 135:dcl
GKEHubMembershipBinding.gkehub 151:direct
GKEHubNamespace.gkehub 151:direct
GKEHubScope.gkehub 150:direct
GKEHubScopeRBACRoleBinding.gkehub 151:direct
GKEMulticloudAttachedCluster.gkemulticloud 155:direct
GrafeasNote.grafeas 155:direct
HealthcareConsentStore.healthcare 135:tf
HealthcareDICOMStore.healthcare 135:tf
HealthcareDataset.healthcare 135:tf
HealthcareFHIRStore.healthcare 135:tf
HealthcareHL7V2Store.healthcare 135:tf
HypercomputeClusterCluster.hypercomputecluster 155:direct
IAMAccessBoundaryPolicy.iam 135:tf
IAMAuditConfig.iam 135:iamauditconfig
IAMCustomRole.iam 135:tf
IAMDenyPolicy.iam 153:direct
IAMPartialPolicy.iam 135:iampartialpolicy 137:iampartialpolicy,direct 138:iampartialpolicy 139:iampartialpolicy,direct
IAMPolicy.iam 135:iampolicy
IAMPolicyMember.iam 135:iampolicymember
IAMServiceAccount.iam 135:tf
IAMServiceAccountKey.iam 135:tf
IAMWorkforcePool.iam 135:dcl
IAMWorkforcePoolProvider.iam 135:dcl
IAMWorkloadIdentityPool.iam 135:dcl
IAMWorkloadIdentityPoolProvider.iam 135:dcl
IAPBrand.iap 135:dcl
IAPIdentityAwareProxyClient.iap 135:dcl
IAPSettings.iap 135:direct
IdentityPlatformConfig.identityplatform 135:dcl
IdentityPlatformDefaultSupportedIDPConfig.identityplatform 135:tf
IdentityPlatformInboundSAMLConfig.identityplatform 135:tf
IdentityPlatformOAuthIDPConfig.identityplatform 135:dcl
IdentityPlatformProjectDefaultConfig.identityplatform 135:tf
IdentityPlatformTenant.identityplatform 135:dcl
IdentityPlatformTenantDefaultSupportedIDPConfig.identityplatform 135:tf
IdentityPlatformTenantInboundSAMLConfig.identityplatform 135:tf
IdentityPlatformTenantOAuthIDPConfig.identityplatform 135:dcl
KMSAutokeyConfig.kms 135:direct
KMSCryptoKey.kms 135:tf 154:tf,direct
KMSCryptoKeyVersion.kms 135:tf
KMSImportJob.kms 135:direct
KMSKeyHandle.kms 135:direct
KMSKeyRing.kms 135:tf 154:tf,direct
KMSKeyRingImportJob.kms 135:tf
KMSSecretCiphertext.kms 135:tf
LicenseManagerConfiguration.licensemanager 155:direct
LoggingLink.logging 135:direct
LoggingLogBucket.logging 135:dcl 153:dcl,direct
LoggingLogExclusion.logging 135:dcl 154:dcl,direct
LoggingLogMetric.logging 135:direct
LoggingLogSink.logging 135:tf 153:tf,direct
LoggingLogView.logging 135:dcl 153:dcl,direct
ManagedKafkaCluster.managedkafka 135:direct
ManagedKafkaTopic.managedkafka 135:direct
MemcacheInstance.memcache 135:tf
MemorystoreInstance.memorystore 137:direct
MemorystoreInstanceEndpoint.memorystore 151:direct
MetastoreBackup.metastore 135:direct
MetastoreFederation.metastore 135:direct
MetastoreService.metastore 135:direct
MigrationCenterGroup.migrationcenter 154:direct
MLEngineModel.mlengine 135:tf
MonitoringAlertPolicy.monitoring 135:tf 154:tf,direct
MonitoringDashboard.monitoring 135:direct
MonitoringGroup.monitoring 135:dcl
MonitoringMetricDescriptor.monitoring 135:dcl
MonitoringMonitoredProject.monitoring 135:dcl
MonitoringNotificationChannel.monitoring 135:tf
MonitoringService.monitoring 135:dcl
MonitoringServiceLevelObjective.monitoring 135:dcl
MonitoringUptimeCheckConfig.monitoring 135:dcl
NetAppBackupPolicy.netapp 135:direct
NetworkConnectivityHub.networkconnectivity 135:dcl
NetworkConnectivityInternalRange.networkconnectivity 135:direct
NetworkConnectivityRegionalEndpoint.networkconnectivity 152:direct
NetworkConnectivityServiceConnectionPolicy.networkconnectivity 135:direct
NetworkConnectivitySpoke.networkconnectivity 135:dcl
NetworkManagementConnectivityTest.networkmanagement 135:direct
NetworkManagementVPCFlowLogsConfig.networkmanagement 155:direct
NetworkSecurityAuthorizationPolicy.networksecurity 135:dcl
NetworkSecurityAuthzPolicy.networksecurity 155:direct
NetworkSecurityBackendAuthenticationConfig.networksecurity 155:direct
NetworkSecurityClientTLSPolicy.networksecurity 135:dcl
NetworkSecurityDNSThreatDetector.networksecurity 155:direct
NetworkSecurityFirewallEndpoint.networksecurity 155:direct
NetworkSecurityFirewallEndpointAssociation.networksecurity 154:direct
NetworkSecurityGatewaySecurityPolicy.networksecurity 154:direct
NetworkSecurityInterceptEndpointGroup.networksecurity 154:direct
NetworkSecurityMirroringDeployment.networksecurity 153:direct
NetworkSecurityMirroringEndpointGroup.networksecurity 153:direct
NetworkSecuritySACRealm.networksecurity 154:direct
NetworkSecuritySecurityProfile.networksecurity 155:direct
NetworkSecuritySecurityProfileGroup.networksecurity 155:direct
NetworkSecurityServerTLSPolicy.networksecurity 135:dcl
NetworkSecurityTLSInspectionPolicy.networksecurity 154:direct
NetworkSecurityURLList.networksecurity 155:direct
NetworkServicesAuthzExtension.networkservices 155:direct
NetworkServicesEdgeCacheKeyset.networkservices 135:tf
NetworkServicesEdgeCacheOrigin.networkservices 135:tf
NetworkServicesEdgeCacheService.networkservices 135:tf
NetworkServicesEndpointPolicy.networkservices 135:dcl
NetworkServicesGRPCRoute.networkservices 135:dcl
NetworkServicesGateway.networkservices 135:dcl 154:dcl,direct
NetworkServicesHTTPRoute.networkservices 135:dcl 155:dcl,direct
NetworkServicesLBRouteExtension.networkservices 149:direct
NetworkServicesMesh.networkservices 135:dcl
NetworkServicesServiceBinding.networkservices 135:direct
NetworkServicesTCPRoute.networkservices 135:dcl
NetworkServicesTLSRoute.networkservices 135:dcl
NetworkServicesWasmPlugin.networkservices 154:direct
NotebookInstance.notebooks 135:direct
NotebookInstanceV2.notebooks 155:direct
NotebooksEnvironment.notebooks 135:direct
NotebooksExecution.notebooks 154:direct
NotebooksSchedule.notebooks 155:direct
OrgPolicyCustomConstraint.orgpolicy 135:direct
OrgPolicyPolicy.orgpolicy 135:direct
OSConfigGuestPolicy.osconfig 135:dcl
OSConfigOSPolicyAssignment.osconfig 135:dcl
OSConfigPatchDeployment.osconfig 135:tf
OSLoginSSHPublicKey.oslogin 135:tf
ParameterManagerParameter.parametermanager 146:direct
ParameterManagerParameterVersion.parametermanager 149:direct
PrivateCACAPool.privateca 135:dcl 138:dcl,direct
PrivateCACertificate.privateca 135:dcl
PrivateCACertificateAuthority.privateca 135:dcl 154:dcl,direct
PrivateCACertificateTemplate.privateca 135:dcl 154:dcl,direct
PrivilegedAccessManagerEntitlement.privilegedaccessmanager 135:direct
PubSubSchema.pubsub 135:tf 153:tf,direct
PubSubSnapshot.pubsub 135:direct
PubSubSubscription.pubsub 135:tf 154:tf,direct
PubSubTopic.pubsub 135:tf 153:tf,direct
PubSubLiteReservation.pubsublite 135:tf
PubSubLiteSubscription.pubsublite 135:tf
PubSubLiteTopic.pubsublite 135:tf
ReCAPTCHAEnterpriseFirewallPolicy.recaptchaenterprise 135:direct
RecaptchaEnterpriseKey.recaptchaenterprise 135:dcl 154:dcl,direct
RedisCluster.redis 135:direct
RedisInstance.redis 135:tf 154:tf,direct
Folder.resourcemanager 135:tf
Project.resourcemanager 135:tf
ResourceManagerLien.resourcemanager 135:tf
ResourceManagerPolicy.resourcemanager 135:tf
RunJob.run 135:tf 136:tf,direct
RunService.run 135:tf
SaasServiceMgmtRelease.saasservicemgmt 154:direct
SecretManagerSecret.secretmanager 135:tf,direct
SecretManagerSecretVersion.secretmanager 135:tf,direct
SecureSourceManagerInstance.securesourcemanager 135:direct
SecureSourceManagerRepository.securesourcemanager 135:direct
SecurityCenterBigQueryExport.securitycenter 153:direct
SecurityCenterMuteConfig.securitycenter 153:direct
SecurityCenterNotificationConfig.securitycenter 135:tf
SecurityCenterSource.securitycenter 135:tf
ServiceDirectoryEndpoint.servicedirectory 135:tf 154:tf,direct
ServiceDirectoryNamespace.servicedirectory 135:tf 154:tf,direct
ServiceDirectoryService.servicedirectory 135:tf 153:tf,direct
ServiceNetworkingConnection.servicenetworking 135:tf
ServiceNetworkingPeeredDNSDomain.servicenetworking 138:direct
Service.serviceusage 135:tf 154:tf,direct
ServiceIdentity.serviceusage 135:tf 154:tf,direct
ServiceUsageConsumerQuotaOverride.serviceusage 135:tf
SourceRepoRepository.sourcerepo 135:tf
SpannerBackupSchedule.spanner 135:direct
SpannerDatabase.spanner 135:tf
SpannerInstance.spanner 135:tf,direct
SpannerInstanceConfig.spanner 135:direct
SpeechCustomClass.speech 135:direct
SpeechPhraseSet.speech 135:direct
SpeechRecognizer.speech 135:direct
SQLDatabase.sql 135:tf
SQLInstance.sql 135:direct,tf 138:direct
SQLSSLCert.sql 135:tf
SQLUser.sql 135:tf
StorageAnywhereCache.storage 135:direct
StorageBucket.storage 135:tf
StorageBucketAccessControl.storage 135:tf
StorageDefaultObjectAccessControl.storage 135:tf
StorageFolder.storage 135:direct
StorageHMACKey.storage 135:tf
StorageManagedFolder.storage 155:direct
StorageNotification.storage 135:tf
StorageTransferAgentPool.storagetransfer 135:tf
StorageTransferJob.storagetransfer 135:tf
TagsLocationTagBinding.tags 135:tf 142:tf,direct 144:direct,tf
TagsTagBinding.tags 135:tf 141:tf,direct
TagsTagKey.tags 135:tf,direct
TagsTagValue.tags 135:tf 141:tf,direct
TPUNode.tpu 135:tf
VertexAIDataset.vertexai 135:tf
VertexAIDeploymentResourcePool.vertexai 154:direct
VertexAIEndpoint.vertexai 135:tf
VertexAIExampleStore.vertexai 153:direct
VertexAIFeatureGroup.vertexai 154:direct
VertexAIFeaturestore.vertexai 135:direct
VertexAIFeaturestoreEntityType.vertexai 135:tf
VertexAIFeaturestoreEntityTypeFeature.vertexai 135:tf
VertexAIIndex.vertexai 135:tf
VertexAIIndexEndpoint.vertexai 135:tf
VertexAIMetadataStore.vertexai 135:direct
VertexAITensorboard.vertexai 135:tf
VertexAITensorboardExperiment.vertexai 155:direct
VideoStitcherCDNKey.videostitcher 154:direct
VisionProduct.vision 155:direct
VMwareEngineExternalAccessRule.vmwareengine 135:direct
VMwareEngineExternalAddress.vmwareengine 135:direct
VMwareEngineNetwork.vmwareengine 135:direct
VMwareEngineNetworkPeering.vmwareengine 135:direct
VMwareEngineNetworkPolicy.vmwareengine 135:direct
VMwareEnginePrivateCloud.vmwareengine 135:direct
VMwareEnginePrivateConnection.vmwareengine 154:direct
VPCAccessConnector.vpcaccess 135:tf
WorkflowsExecution.workflowexecutions 135:direct
WorkflowsWorkflow.workflows 135:direct
WorkloadManagerEvaluation.workloadmanager 155:direct
Workstation.workstations 135:direct
WorkstationCluster.workstations 135:direct
WorkstationConfig.workstations 135:direct
`;
